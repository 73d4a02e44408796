.PHONY: runtimes

runtimes:  ## Install Ruby, Node.js, a JDK and .NET, for `strbench run --runtimes`
	@scripts/tasks/runtimes.sh $(DEPS) "$(BUILD)/runtimes"
