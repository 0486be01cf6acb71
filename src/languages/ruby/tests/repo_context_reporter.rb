# frozen_string_literal: true

# Logs the outcome of each case that RSpec, Minitest or test-unit runs, with its file.
# It requires no library, since the project's bundle may want another version of it.
module RepoContextReporter
  LOG = ENV.fetch('REPO_CONTEXT_RUBY_LOG', nil)
  START = Dir.pwd
  NAME = Module.instance_method(:name)
  # Taken now, since tests replace `File`'s methods with stubs.
  OUTPUT = LOG && File.open(LOG, 'ab').tap { |file| file.sync = true }
  EXPAND = File.method(:expand_path)

  def self.log(outcome, *files)
    lines = files.compact.uniq.map do |file|
      path = EXPAND.call(file, START).b.gsub(/["\\\x00-\x1f]/n) { |char| format('\u%04x', char.ord) }
      %(["#{outcome}","#{path}"]\n)
    end
    OUTPUT.write(%(["started"]\n#{lines.join}))
  rescue IOError, SystemCallError
    # A test that closes all files leaves its own unreported.
    nil
  end

  # A case may come from a module that another file has.
  def self.files_of(test, method_name)
    name = NAME.bind(test.class).call
    own = name && Object.respond_to?(:const_source_location) && Object.const_source_location(name)
    [own && own[0], test.class.instance_method(method_name).source_location&.first].map { |file| file || nil }
  rescue NameError
    []
  end

  # Stands before the `run` of a Minitest::Test.
  module Minitest
    def run(*)
      super.tap do |result|
        outcome = result.passed? ? 'passed' : 'failed'
        RepoContextReporter.log(result.skipped? ? 'skipped' : outcome, *RepoContextReporter.files_of(self, name))
      end
    end
  end

  # Stands before the `run` of a Test::Unit::TestCase.
  module TestUnit
    def run(*)
      super.tap do
        RepoContextReporter.log(passed? ? 'passed' : 'failed', *RepoContextReporter.files_of(self, method_name))
      end
    end
  end

  # Stands before the methods by which RSpec's reporter hears of a suite.
  module RSpec
    OUTCOMES = { passed: 'passed', failed: 'failed', pending: 'skipped' }.freeze

    def start(*)
      # A file whose examples are all filtered out was left out by the project's choice.
      RepoContextReporter.log('skipped', *::RSpec.world.example_groups.map { |group| group.metadata[:rerun_file_path] })
      super
    end

    def example_finished(example)
      RepoContextReporter.log(OUTCOMES[example.execution_result.status], example.metadata[:rerun_file_path])
      super
    end
  end

  HOOKS = { 'Minitest::Test' => Minitest, 'Test::Unit::TestCase' => TestUnit, 'RSpec::Core::Reporter' => RSpec }.freeze

  if LOG
    TracePoint.new(:end) do |point|
      hook = HOOKS[NAME.bind(point.self).call]
      next unless hook

      point.self.prepend(hook)
      # A framework that is loaded and never started has run nothing.
      log('loaded')
    end.enable
  end
end
