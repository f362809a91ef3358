gate:
  # The tests drive real toolchains, which takes minutes on a small machine.
  timeoutSeconds: 1800
