import sys

from hoptui.cli import program

sys.exit(program())
