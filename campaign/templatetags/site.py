from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def footer_notice() -> str:
    return settings.FOOTER_NOTICE
