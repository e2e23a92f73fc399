"""A theme's colours for a dark screen."""

import colorsys
from collections.abc import Mapping

LEAST_CONTRAST = 7
"""Of the accent on a box: WCAG's highest level, which leaves room for the quieter shades that are mixed from it."""


def _with_lightness(color: str, lightness: float, most_saturation: float = 1) -> str:
    hue, _, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(color[1:])))
    parts = colorsys.hls_to_rgb(hue, lightness, min(saturation, most_saturation))
    return "#" + bytes(round(part * 255) for part in parts).hex()


def _luminance(color: str) -> float:
    levels = (part / 255 for part in bytes.fromhex(color[1:]))
    red, green, blue = (level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4 for level in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first: str, second: str) -> float:
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def dark_colors(own: Mapping[str, str], theme_dark: Mapping[str, str]) -> dict[str, str]:
    """The theme's dark palette, with each colour that the game sets for itself in a dark shade of the same hue."""
    colors = dict(theme_dark)
    if "paper" in own and _luminance(own["paper"]) < 0.1:
        return {name: own.get(name, color) for name, color in colors.items()}
    for name, lightness in (("paper", 0.08), ("tint", 0.15), ("ink", 0.9)):
        if name in own:
            colors[name] = _with_lightness(own[name], lightness, most_saturation=0.25)
    if "cover" in own:
        colors["cover"] = own["cover"]
    if "accent" in own:
        shades = [_with_lightness(own["accent"], lightness / 100, 0.8) for lightness in range(50, 101, 2)]
        colors["accent"] = next(shade for shade in shades if contrast(shade, colors["tint"]) >= LEAST_CONTRAST)
    return colors
