# jopt as a build step: `make` fails if the controller can miss its deadline, as with `make DEADLINE=10us`.
JOPT ?= jopt
DEADLINE ?= 200us

sources := $(wildcard src/app/*.java)

build/fast.jar: build/app.jar jopt.args build/deadline.args
	$(JOPT) optimize $< @jopt.args @build/deadline.args --source-path src -o $@ --html build/report.html --depfile $@.d

build/app.jar: $(sources)
	rm -rf build/classes
	javac -g -d build/classes $(sources)
	jar --create --file $@ -C build/classes .

# Rewritten only when the deadline changes, so that a new one is checked.
build/deadline.args: always
	@mkdir -p build
	@echo '--deadline $(DEADLINE)' | cmp -s - $@ || echo '--deadline $(DEADLINE)' >$@

clean:
	rm -rf build

.PHONY: always clean
-include build/fast.jar.d
