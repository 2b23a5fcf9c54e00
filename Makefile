# Short names for run.py, which does the work and needs no make.
PYTHON ?= python3

.PHONY: run test lint bench

run:
	@$(PYTHON) run.py $(if $(filter-out 0,$(LAN)),--lan) $(ARGS)

test bench:
	@$(PYTHON) run.py $@ $(ARGS)

lint:
	@$(PYTHON) run.py lint
