defmodule RepoContextFormatter do
  @moduledoc "Logs the outcome of each case that ExUnit runs, with its file."
  use GenServer

  @impl true
  @spec init(keyword) :: {:ok, String.t()}
  def init(_options) do
    log = System.fetch_env!("REPO_CONTEXT_ELIXIR_LOG")
    File.write!(log, ~s(["started"]\n), [:append])
    {:ok, log}
  end

  @impl true
  @spec handle_cast(term, String.t()) :: {:noreply, String.t()}
  def handle_cast({:test_finished, test}, log) do
    # A case that a macro or a doctest wrote may have another file than its module.
    files = Enum.uniq([test.tags.file, to_string(test.module.module_info(:compile)[:source])])
    lines = for file <- files, do: ~s(["#{outcome(test.state)}","#{escaped(file)}"]\n)
    File.write!(log, lines, [:append])
    {:noreply, log}
  end

  def handle_cast(_event, log), do: {:noreply, log}

  @spec outcome(ExUnit.state()) :: String.t()
  defp outcome(nil), do: "passed"
  defp outcome({kind, _}) when kind in [:skipped, :excluded], do: "skipped"
  defp outcome(_), do: "failed"

  @spec escaped(String.t()) :: String.t()
  defp escaped(text), do: String.replace(text, ["\\", "\""], &("\\" <> &1))
end
