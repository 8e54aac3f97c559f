"""The terminal link. All use of Textual's private names is in this folder."""
