import sys

from hoptui.cli import main

sys.exit(main())
