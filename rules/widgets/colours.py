"""A tint for each outcome, from cool to hot. Words always go with it."""

TINTS = {
    "miss": "#ced4da",
    "no_effect": "#adb5bd",
    "stunned": "#a5d8e6",
    "minor": "#c5cdf5",
    "superficial": "#b2e0c2",
    "hurt": "#a5d8e6",
    "check": "#ffe08a",
    "knocked_out": "#ffe08a",
    "unconscious": "#ffcf70",
    "wounded": "#ffb077",
    "seriously_wounded": "#ff9c6e",
    "dying": "#f28585",
    "dead": "#e57f96",
}
