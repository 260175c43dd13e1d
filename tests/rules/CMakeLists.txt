gpuwhy_unit_tests(rules gpuwhy_rules)
