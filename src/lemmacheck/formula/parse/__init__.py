"""From rows of items to the syntax tree. `parser.py` joins the modules; `reader.py` is what they share."""
