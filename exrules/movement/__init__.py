"""The movement rules that Trueform posted: running, leaping and flying, healthy or hurt."""
