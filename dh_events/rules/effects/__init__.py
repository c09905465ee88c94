"""The one interpreter of features' clauses.

    performing   a feature that is used: its price, its roll, its reactions and its damage
    triggers     clauses that an action's events set off; `occasions` finds those
    strikes      clauses that change a hit before it lands, and `rolls` those that change a roll
    standing     bonuses that always hold
    plain        what each of the other effects does

`hooks` is the way in for actions that are not about a feature.
"""
