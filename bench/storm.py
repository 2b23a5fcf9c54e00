"""`python -m bench.storm MODEL SECONDS` prints the exact chance of a win, as Storm finds it."""

import json
import resource
import sys

import stormpy

resource.setrlimit(resource.RLIMIT_CPU, (int(sys.argv[2]),) * 2)
program = stormpy.parse_prism_program(sys.argv[1])
properties = stormpy.parse_properties('Pmax=? [F "win"]', program)
model = stormpy.build_model[stormpy.Rational](program, properties)
result = stormpy.model_checking(model, properties[0], only_initial_states=True)
print(json.dumps({"win": str(result.get_value(model.initial_states[0])), "exact": True}))
