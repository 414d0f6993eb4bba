"""Writes the spreadsheets of LibreOffice."""

import zipfile

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style", "manifest")
)


def cell(shown, kind="string", more=""):
    return (
        f'<table:table-cell office:value-type="{kind}" {more}><text:p>{shown}</text:p>'
        "</table:table-cell>"
    )


def row(*cells, times=1):
    inside = "".join(text if text.startswith("<") else cell(text) for text in cells)
    return f'<table:table-row table:number-rows-repeated="{times}">{inside}</table:table-row>'


def ods(path, **tabs):
    """As LibreOffice saves one, with empty cells repeated to the end of the sheet."""
    rest = row('<table:table-cell table:number-columns-repeated="16384"/>', times=1_048_000)
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{name}">{"".join(rows)}{rest}'
        "</table:table>"
        for name, rows in tabs.items()
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {SPACES}/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {SPACES}><office:automatic-styles>"
            '<style:style style:name="Hidden" style:family="table">'
            '<style:table-properties table:display="false"/></style:style>'
            f"</office:automatic-styles><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path
