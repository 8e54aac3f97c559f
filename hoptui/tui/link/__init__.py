"""The link to the terminal. All use of Textual's private names is in this folder."""
