# make RESULTS=DIR writes build/paper.pdf from a folder that `strbench report DIR --paper` has seen.

BUILD ?= build
LATEX = pdflatex -interaction=nonstopmode -halt-on-error paper.tex

.PHONY: paper
paper:
	@test -f "$$RESULTS/numbers.tex" || \
	  { echo 'Run `strbench report DIR --paper`, then `make RESULTS=DIR`.' >&2; exit 2; }
	mkdir -p "$(BUILD)"
	ln -sfn "$$(CDPATH= cd "$$RESULTS" && pwd)" "$(BUILD)/results"
	cp paper.tex "$(BUILD)"
	cd "$(BUILD)" && $(LATEX) && bibtex paper && $(LATEX) && $(LATEX)
