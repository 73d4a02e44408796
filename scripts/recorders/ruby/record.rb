# frozen_string_literal: true

# Records the string operations of a program: `ruby -r /path/to/record.rb app.rb`.
#
# No core class can be wrapped for this. A wrapper of `=~` or `gsub` would set its own `$~` and
# not its caller's, and interpolation calls no method. So the program's source is rewritten:
#
#   main_script.rb, loading.rb       have Ruby run rewritten files and evaluated strings
#   rewriting/                       puts calls of hooks.rb into them
#   hooks.rb, call.rb, dispatch.rb   hand each call of a native method to its rule
#   rules/                           say which operations a call amounts to
#   values.rb, log.rb                number the strings, and write the lines

if (descriptor = ENV.delete("STRBENCH_RECORDING_FD"))
  require_relative "loading"
  require_relative "main_script"
  require_relative "process"

  StrbenchRecorder::Log.open(Integer(descriptor), ENV.delete("STRBENCH_RECORDING_LIMIT")&.to_i)
  StrbenchRecorder.watch_process
  StrbenchRecorder::Loading.install
  StrbenchRecorder::Loading.leave_requires_out if ENV.delete("STRBENCH_RECORDING_NO_LOADING")
  StrbenchRecorder::MainScript.intercept
end
