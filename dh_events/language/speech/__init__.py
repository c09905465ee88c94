"""Table speech: turns a sentence into the exact lines that it means, or into a question.

    text --tokens--> words and numbers --tagging--> items --hearing--> clauses --frames--> exact lines

It is tried only where the exact grammar has no reading. It decides nothing: its lines are entered like any others.
"""
