"""The published game's rules that the house rules lean on."""
