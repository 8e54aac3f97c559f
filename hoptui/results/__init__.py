"""Results as plain data: tables of rows, and the blocks that present them to people."""
