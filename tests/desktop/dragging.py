from PySide6 import __version_info__
from PySide6.QtCore import QPoint, QPointF

# Where a drag enters or moves. The Mac's older PySide6 takes only QPoint, which 6.12 deprecates.
DragPoint = QPointF if __version_info__ >= (6, 12) else QPoint
