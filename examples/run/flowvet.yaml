# These workflows are run by `flowvet run`, not by a Veritas Kanban server.
engine: flowvet
