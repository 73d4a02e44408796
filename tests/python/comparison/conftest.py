import sys
from pathlib import Path

# For `simulation`, which makes runs whose true answers are known.
sys.path.append(str(Path(__file__).parents[1] / "report"))
