"""The clause layer: what English frame each Japanese clause calls for, learned from the pairs.

`splitting` finds the clauses and `features` describes them. `projection` labels them through the
alignment. `model` learns from those labels and predicts a `Plan` for new clauses, which
`agreement` turns into scores for candidates and `realising` into English around any verb.
"""
