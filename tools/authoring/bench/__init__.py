"""Time each helper beside its peers. docs/measurements.md gives the method."""
