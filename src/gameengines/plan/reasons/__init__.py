"""Why a plan chose as it did.

`tracing` compiles plans so that they note their conditions. `verdicts` goes through one decision with them,
and gives an `explanation`. `reports` does so over a whole game, or over many.
"""
