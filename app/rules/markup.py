"""The pieces that cards are built from, in the part of HTML that Qt draws.

A parameter called `text` is escaped here; one called `html` is taken as it is.
"""

from collections.abc import Iterable, Mapping
from html import escape

from app.theme import Colours


def style_sheet(theme: Colours, accent: str, pixels: int, zoom: float = 1) -> str:
    """`pixels` is the size of the app's text. `zoom` enlarges the answer most."""

    def size(scale: float, share: float = 0.6) -> str:
        return f"font-size: {round(pixels * scale * (1 + (zoom - 1) * share))}px"

    return f"""
        body {{ color: {theme.text}; {size(1.08)}; }}
        p, ul {{ margin-top: 0; margin-bottom: {round(5 * zoom)}px; }}
        .answer {{ {size(1.08, share=1)}; }}
        a {{ color: {theme.accent}; text-decoration: none; }}
        .name {{ {size(2.1, share=0.5)}; font-weight: bold; }}
        .points {{ {size(1.4)}; font-weight: bold; }}
        .number {{ {size(1.9)}; font-weight: bold; }}
        .whole {{ white-space: nowrap; }}
        .strong {{ font-weight: bold; }}
        .faction {{ color: {accent}; font-weight: bold; }}
        .tags, .tags a {{ color: {accent}; {size(0.92)}; font-weight: bold; }}
        .caption {{ color: {theme.muted}; {size(0.92)}; font-weight: bold; }}
        .muted {{ color: {theme.muted}; }}
        .small, .reminder {{ color: {theme.muted}; {size(0.92)}; }}
        .effect {{ color: {theme.good}; {size(0.92)}; }}
        .missing {{ color: {theme.warning}; {size(0.92)}; }}
        .changed {{ color: {theme.warning}; font-weight: bold; }}
        .band {{ background-color: {accent}; color: {theme.on_accent}; {size(0.92)};
                 font-weight: bold; }}
        .raised {{ background-color: {theme.raised}; }}
        .edge {{ background-color: {theme.warning}; }}
    """


def span(style: str, text: str) -> str:
    return styled(style, escape(text))


def styled(style: str, html: str) -> str:
    return f'<span class="{style}">{html}</span>'


def link(text: str, key: str) -> str:
    """Plain text if there is no key."""
    return f'<a href="key:{escape(key)}">{escape(text)}</a>' if key else escape(text)


def links(keys: Mapping[str, str]) -> str:
    return ", ".join(link(*each) for each in keys.items())


def paragraph(*html: str, indent: int = 0) -> str:
    return f'<p style="margin-left: {indent}px">{" ".join(filter(None, html))}</p>'


def cell(html: str, style: str = "", **attributes: object) -> str:
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f'<td class="{style}"{written}>{html}</td>'


def table(
    rows: Iterable[Iterable[str]],
    *,
    padding: int = 4,
    spacing: int = 0,
    wide: bool = True,
    above: int = 0,
    below: int = 6,
) -> str:
    """Each row is its cells."""
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    width = ' width="100%"' * wide
    return (
        f'<table{width} cellpadding="{padding}" cellspacing="{spacing}" '
        f'style="margin-top: {above}px; margin-bottom: {below}px">{body}</table>'
    )


def band(text: str) -> str:
    return table([[cell(escape(text.upper()), "band")]], above=6)


def section(title: str, html: str) -> str:
    return band(title) + html if html else ""


def columns(left: str, right: str, *, stacked: bool = False) -> str:
    if stacked or not (left and right):
        return left + right
    halves = [cell(left, width="49%"), cell("", width="2%"), cell(right, width="49%")]
    return table([halves], padding=0)


def notice(html: str) -> str:
    """Set apart, with a coloured edge."""
    note = table([[cell(html)]], padding=5, below=0)
    return table([[cell("", "edge", width=3), cell(note, "raised")]], padding=0, above=4)


def heading(name: str, place: str, aside: str = "") -> str:
    """`place` is HTML."""
    title = f"{span('name', name)}<br>{styled('faction', place)}"
    price = cell(
        span("points", aside.replace(" ", "\N{NO-BREAK SPACE}")), align="right", valign="middle"
    )
    return table([[cell(title), price]], padding=0)
