# `make` builds and tests. Each target first installs the system packages that it needs, if any are missing.

.PHONY: all build run test bench bench-frames bench-worlds bench-scenes bench-luau valgrind outside api deps
.NOTPARALLEL:

# Mesa offers more than the baseline unless it is held to it. Its software driver draws alike on every machine.
TEST_DRIVER = LIBGL_ALWAYS_SOFTWARE=1 MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330

all: build test

build:
	@sh scripts/deps.sh run
	cargo build --release

# For example: make run ARGS="--scene agents"
run:
	@sh scripts/deps.sh run
	cargo run --release -- $(ARGS)

test:
	@sh scripts/deps.sh run test
	$(TEST_DRIVER) cargo test --workspace --no-fail-fast $(ARGS)

bench: bench-frames bench-worlds bench-scenes bench-luau

# Bevy's first build takes most of an hour on two cores. To leave it out: make bench PEERS=
PEERS = bevy

bench-frames:
	@sh scripts/deps.sh run bench
	cd crates/bench && cargo run --release --no-default-features --features "$(PEERS)" --bin frames -- $(ARGS)

# For example: make bench-worlds ARGS="spawn script"
bench-worlds bench-scenes bench-luau:
	@sh scripts/deps.sh run
	cd crates/bench && cargo run --release --no-default-features --features $(@:bench-%=%) --bin $(@:bench-%=%) -- $(ARGS)

# The ECS's tests under memcheck. Rayon's threads outlive the tests, and what they hold looks only "possibly" lost.
MEMCHECK = valgrind --quiet --error-exitcode=1 --leak-check=full --show-leak-kinds=definite,indirect --errors-for-leak-kinds=definite,indirect

valgrind:
	@sh scripts/deps.sh compile valgrind
	cargo test -p caique-ecs --tests --config "target.'cfg(all())'.runner = '$(MEMCHECK)'" $(ARGS)

# Uses the crates from outside the checkout. It is quickest after `make test`. For example: make outside ARGS=git
outside:
	@sh scripts/deps.sh run test outside
	$(TEST_DRIVER) scripts/outside.sh $(ARGS)

# Holds the public API to its listings in api/. To promise new items: make api ARGS=--update
api:
	@sh scripts/deps.sh run test
	cargo run --quiet --manifest-path crates/api-check/Cargo.toml -- $(ARGS)

deps:
	@sh scripts/deps.sh run test outside bench
