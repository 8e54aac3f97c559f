"""The update kernel, and the forms of couplings that it works on."""
