"""The pieces that runtime models are built from, each written once."""
