import sys
from pathlib import Path

source, output, end = sys.argv[1:]
Path(output).write_text(Path(source).read_text().upper() + end)
