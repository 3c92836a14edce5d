"""What the user has corrected, applied to what the build finds.

`records` says how a correction is stored and applied, and `companion` carries them through an
export. `review` makes them, for the review page and for the text file of `sheet`; `ranking` puts
the doubtful pairs first.
"""

from ebmt.corrections.companion import export_corrections, import_corrections
from ebmt.corrections.records import Corrections, apply_corrections

__all__ = ["Corrections", "apply_corrections", "export_corrections", "import_corrections"]
