"""The first sheet of an xlsx workbook, as rows of cells."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from outofsample.data import limits
from outofsample.data.grid import Grid, filled_rows
from outofsample.data.wording import quoted
from outofsample.stats.arrays import Undefined

# A filled cell past column GZ or row 99,999. The reader allots memory for the whole rectangle
# up to the furthest cell, so one stray entry in a tiny file could exhaust it.
_FAR_CELL = re.compile(rb' r="((?:[A-Z]{3}|[H-Z][A-Z])\d+|[A-Z]+\d{6,})"[^<>]*(?<!/)><(?!/)')


def workbook_grid(content: bytes) -> Grid:
    try:
        _check_size(content)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            return _first_filled_sheet(workbook)
    except (CalamineError, zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError):
        raise ValueError(
            "The file is damaged, or is not an xlsx workbook. Save it as xlsx or CSV."
        ) from None


def _check_size(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        archive.getinfo("xl/workbook.xml")
        if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNZIPPED_BYTES:
            raise Undefined(
                f"Unzipped, the workbook is larger than {limits.MAX_UNZIPPED_BYTES // 10**6} MB, "
                "which is the limit."
            )
        for part in archive.namelist():
            if part.startswith("xl/worksheets/") and (far := _FAR_CELL.search(archive.read(part))):
                raise Undefined(
                    f"A sheet reaches cell {far[1].decode()}, past the limit of "
                    f"{limits.MAX_ROWS:,} rows and {limits.MAX_COLUMNS} columns."
                )


def _first_filled_sheet(workbook: CalamineWorkbook) -> Grid:
    names = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    for name in names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.start is None:
            continue
        texts = (list(map(_text, cells)) for cells in sheet.to_python())
        if rows := filled_rows(enumerate(texts, sheet.start[0] + 1)):
            note = f"Read the sheet {quoted(name)}, of {len(names)} in the workbook."
            return Grid(rows, notes=(note,) if names[1:] else ())
    return Grid([])


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
