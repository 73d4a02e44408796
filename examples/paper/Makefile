# make RESULTS=DIR writes build/paper.pdf from a folder that `--paper` has seen: two-cpus.tex for a
# comparison, and paper.tex for one run.

BUILD ?= build
LATEX = pdflatex -interaction=nonstopmode -halt-on-error paper.tex

.PHONY: paper
paper:
	@test -f "$$RESULTS/numbers.tex" || \
	  { echo 'Run `strbench report` or `compare` with --paper, then `make RESULTS=DIR`.' >&2; exit 2; }
	mkdir -p "$(BUILD)"
	ln -sfn "$$(CDPATH= cd "$$RESULTS" && pwd)" "$(BUILD)/results"
	cp $$(test -f "$$RESULTS/comparison.csv" && echo two-cpus || echo paper).tex "$(BUILD)/paper.tex"
	cd "$(BUILD)" && $(LATEX) && bibtex paper && $(LATEX) && $(LATEX)
