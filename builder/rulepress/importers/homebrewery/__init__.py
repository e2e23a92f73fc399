"""In: a brew of the Homebrewery or GM Binder. Out: a draft."""
