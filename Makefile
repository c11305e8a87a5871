# Needs only make and Python 3.11 to 3.13. Choose another with PYTHON=python3.13.
PYTHON ?= python3
BIN := .venv/bin
# The arrays are small, so more threads only fight over the cores.
export OMP_NUM_THREADS ?= 1

.PHONY: book pdf colab check numbers assignments grade feedback quiz slides test \
	test-slow test-browser lint seeds refresh bench readable-diffs data

book: .venv/book.done
	$(BIN)/python -m tools.site.book

colab: .venv/book.done
	$(BIN)/python -m tools.site.colab

test: .venv/test.done .venv/lint.done
	$(BIN)/python -m pytest -n 2 --dist loadgroup

check: .venv/test.done
	$(BIN)/python -m pytest -n 2 --dist loadgroup -m "not style and not slow" \
		tests/book/test_notebooks.py tests/book/test_site.py

test-slow: .venv/test.done .venv/grading.done
	$(BIN)/python -m pytest -n 2 --dist loadgroup -m slow

test-browser: .venv/browser.done book pdf
	$(BIN)/python -m pytest -m browser

lint: .venv/lint.done .venv/browser.done .venv/grading.done
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

seeds: .venv/book.done
	$(BIN)/python -m tools.authoring.notebooks.other_seeds $(NOTEBOOKS)

refresh: .venv/lint.done
	$(BIN)/python -m tools.authoring.glossary
	$(BIN)/python -m tools.authoring.notebooks.refresh $(NOTEBOOKS)

numbers: .venv/lint.done
	$(BIN)/python -m tools.authoring.notebooks.refresh --numbers $(NOTEBOOKS)

bench: .venv/test.done
	$(BIN)/python -m tools.authoring.bench
	$(BIN)/python -m tools.authoring.bench.chapters

# Building the site empties its folder, so the PDF comes second.
pdf: .venv/browser.done | $(if $(filter book test-browser,$(MAKECMDGOALS)),book)
	$(BIN)/python -m tools.site.pdf

slides: .venv/slides.done
	$(BIN)/python -m tools.course.slides $(NOTEBOOKS)

quiz: .venv/quiz.done
	$(BIN)/python -m tools.course.quiz $(CHAPTERS) $(if $(SEED),--seed "$(SEED)")

assignments: .venv/grading.done
	$(BIN)/python -m tools.course.homework.build $(ASSIGNMENT) $(if $(SEED),--seed "$(SEED)")

CLASS_OPTIONS = $(if $(SEED),--seed "$(SEED)") $(if $(ROSTER),--roster "$(ROSTER)") \
	$(if $(MARKING),--marking "$(MARKING)")

grade: .venv/grading.done
	$(BIN)/python -m tools.course.homework.grade "$(ASSIGNMENT)" "$(SUBMISSIONS)" \
		$(CLASS_OPTIONS) $(if $(OUT),--out "$(OUT)") \
		$(if $(SANDBOX),--sandbox "$(SANDBOX)")

feedback: .venv/grading.done
	$(BIN)/python -m tools.course.homework.feedback "$(ASSIGNMENT)" $(CLASS_OPTIONS) \
		$(if $(COLUMN),--column "$(COLUMN)")

readable-diffs:
	git config diff.notebook.textconv '"$(PYTHON)" tools/authoring/as_text.py'

data: .venv/data.done
	$(BIN)/python -m tools.authoring.remake_data

.venv/book.done: requirements.txt pyproject.toml
	test -x $(BIN)/python || "$(PYTHON)" -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@

.venv/%.done: $(wildcard requirements/*.txt) .venv/book.done
	$(BIN)/python -m pip install --quiet -r requirements/$*.txt
	touch $@
