"""`python -m lemmacheck`."""

from lemmacheck.cli import main

if __name__ == "__main__":
    main()
