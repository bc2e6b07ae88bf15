"""What `proved` rests on: terms, rules of inference, and the replay of certificates. See docs/kernel.md."""
