"""A mission card, a twist, a deployment or a layout."""

from html import escape

from app.rules.markup import cell, link, paragraph, span, styled, table
from app.rules.prose import Prose
from app.rules.rule_html import related_html
from app.services.reference import wording as say
from app.services.reference.pages import MissionPage
from app.services.reference.text import layout_facts
from models.board.layout import Layout

_LARGE, _SMALL = 740, 300
_KEY = (
    "Solid grey is dense terrain, and outlined amber is light. A ring is an objective: H at home, "
    "C central, E expansion. The grid is 6 inches."
)


def mission_html(page: MissionPage, prose: Prose) -> tuple[str, str]:
    """What it scores or does, and the rest."""
    answer = ""
    for heading, scorings in page.scorings:
        rows = [[cell(escape(heading.upper()), "band", colspan=2)]] if heading else []
        for place, each in enumerate(scorings):
            style, worth = "raised" * (place % 2), each.worth.replace(" ", "\N{NO-BREAK SPACE}")
            text = f"{styled('answer', escape(each.text))}<br>{span('small', each.when)}"
            rows.append([cell(span("points", worth), style, width="16%"), cell(text, style)])
        answer += table(rows)
    answer += "".join(prose.paragraphs(note, "answer") for note in page.notes)
    dated = paragraph(span("small", f"As of {say.dated(page.source)}."))
    return answer, _pictures(page) + related_html(page) + dated


def _pictures(page: MissionPage) -> str:
    if len(page.layouts) == 1:
        layout = page.layouts[0][0]
        key = f" {_KEY}" * bool(layout.areas)
        return paragraph(_picture(layout, _LARGE)) + paragraph(
            span("small", layout_facts(layout) + key)
        )
    cells = (
        cell(
            f'<a href="key:{escape(key)}">{_picture(layout, _SMALL)}</a><br>'
            + styled("small", link(f"Layout {layout.caption}", key))
        )
        for layout, key in page.layouts
    )
    thanks = " ".join({f"{layout.credit}.": None for layout, _ in page.layouts if layout.credit})
    return table([cells], wide=False) + paragraph(span("small", thanks)) if page.layouts else ""


def _picture(layout: Layout, width: int) -> str:
    height = round(width * layout.depth / layout.width)
    return f'<img src="layout:{width}/{escape(layout.name)}" width="{width}" height="{height}">'
