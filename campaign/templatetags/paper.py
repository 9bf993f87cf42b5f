"""A part of a page that is one thing on the referee's screen, and another on paper."""

from django import template
from django.template.base import Node, NodeList, Parser, Token
from django.template.context import Context
from django.utils.html import format_html

register = template.Library()


@register.tag
def printable(parser: Parser, token: Token) -> Node:
    """Draw the contents again for print if the page has a `paper`, the variables that differ."""
    contents = parser.parse(("endprintable",))
    parser.delete_first_token()
    return _Printable(contents)


class _Printable(Node):
    def __init__(self, nodelist: NodeList) -> None:
        self.nodelist = nodelist

    def render(self, context: Context) -> str:
        screen = self.nodelist.render(context)
        if not (paper := context.get("paper")):
            return screen
        with context.push(paper):
            printed = "" if paper["unknown"] else self.nodelist.render(context)
        both = '<div class="no-print">{}</div><div class="print-only">{}</div>'
        return format_html(both, screen, printed)
