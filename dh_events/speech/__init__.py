"""Reads what a table types as exact lines.

    text -> tokens -> anchors -> tagger -> facts -> builders -> referee

`reader.read` runs them in turn. The tagger's weights are learnt from `corpus/`, by `make train`.
"""
