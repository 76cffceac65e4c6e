#error "only a host can build this"
