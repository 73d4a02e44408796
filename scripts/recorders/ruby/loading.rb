# frozen_string_literal: true

require_relative "hooks"
require_relative "rewriting/rewriter"

module StrbenchRecorder
  # Has Ruby run the rewritten source: of required files and of `eval`.
  module Loading
    Sequence = RubyVM::InstructionSequence
    # Finding libraries and explaining errors is not the program's work.
    UNWATCHED = %r{/(?:rubygems|bundler|did_you_mean|error_highlight|syntax_suggest)(?:/|\.rb\z)}
    MOST_CACHED = 1000

    @evaluated = {}

    class << self
      def install
        # Ruby asks this method, if there is one, for the code of each file that it loads.
        Sequence.define_singleton_method(:load_iseq) { |path| Loading.compile_file(path) }
        silence_highlights
      end

      # Libraries are still rewritten, but what they do as they load is not recorded.
      def leave_requires_out
        wrapper = Module.new do
          private def require(name) = Log.muting { super(name) }
        end
        Object.prepend(wrapper)
      end

      # Nil has Ruby load the file itself, and report any error in it.
      def compile_file(path)
        return if !Log.active || UNWATCHED.match?(path)

        compile(File.read(path, mode: "rb:UTF-8"), path, File.realpath(path))
      end

      def rewrite_evaluated(code)
        @evaluated.clear if @evaluated.size > MOST_CACHED
        source = String.new(code)
        rewritten = @evaluated.fetch([source, source.encoding]) do |key|
          @evaluated[key] = Rewriter.rewrite(source, evaluated: true)
        end
        rewritten || code
      end

      def compile(source, path, real_path)
        rewritten = Rewriter.rewrite(source.delete_prefix("\uFEFF")) or return
        Source.quietly { Sequence.compile(rewritten, path, real_path) }
      rescue SyntaxError
        nil
      end

      private

      # error_highlight would look for rewritten code in the file, and mark the wrong place.
      def silence_highlights
        return unless defined?(ErrorHighlight)

        Source.quietly { ErrorHighlight.define_singleton_method(:spot) { |*, **| nil } }
      end
    end
  end

  # The hook for the first argument of `eval`, `instance_eval` and `class_eval`.
  def self.code(evaluates, source)
    return source unless Log.active && evaluates && String === source

    given(source)
    Loading.rewrite_evaluated(source)
  end

  # A program may have an `eval` of its own, for another language.
  def self.native?(receiver, name)
    Kernel.instance_method(:method).bind_call(receiver, name).source_location.nil?
  rescue NameError
    false
  end
end
