from rulewright.testing import conformance

test_conformance = conformance("lantern")
