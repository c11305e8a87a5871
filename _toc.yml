format: jb-book
root: chapters/welcome
parts:
  - caption: Shape and spread
    chapters:
      - file: chapters/01-residual-plots
      - file: chapters/02-nonlinearity
      - file: chapters/03-heteroscedasticity
      - file: chapters/04-regression-facts
      - file: chapters/05-bootstrap-prediction
  - caption: Points that mislead
    chapters:
      - file: chapters/06-outliers
      - file: chapters/07-leverage
      - file: chapters/08-correlated-errors
      - file: chapters/09-least-absolute-deviations
  - caption: On your own
    chapters:
      - file: chapters/10-your-own-data
      - file: chapters/practice
      - file: chapters/field-guide
  - caption: Going further
    chapters:
      - file: chapters/11-non-normal-errors
      - file: chapters/12-hidden-groups
      - file: chapters/13-a-second-predictor
  - caption: Look it up
    chapters:
      - file: chapters/glossary
      - file: chapters/reference
      - file: chapters/other-software
      - file: chapters/data-sources
      - file: chapters/further-reading
      - file: chapters/instructors
