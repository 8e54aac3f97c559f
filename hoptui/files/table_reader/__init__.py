"""The table reader finds the tables in a text, and what stands beside them.

Patterns and weights both use it. It runs no code, and it knows no one language.

text        tidies the text, and refuses YAML and Matrix Market
lists       finds the tables that are in brackets or quotes
rows        finds the tables of numbers that have no brackets
outline     says what stands before and after a list, and which statements follow it
arithmetic  turns what stands beside a table into a factor and a transpose, or refuses it
functions   says what the name of a function tells about it
changes     follows the later statements that change a table
aliases     finds the statements that change a table through another name
remarks     finds a factor that is only stated in words or in a comment
values      turns the rows of a table into numbers
"""
