#pragma once

#include "models/core/diagnostic.h"
#include "models/scenario/document.h"

#include <functional>

namespace shardlab {

/// Gathers what is wrong with a scenario, so that one pass reports it all.
class Mistakes {
public:
    explicit Mistakes(std::string file) : m_file(std::move(file)) {}
    /// One that only counts them, and so never throws.
    [[nodiscard]] static Mistakes ignored();

    [[nodiscard]] Origin originOf(const Item& item) const;

    /// A repeat is dropped, so a mistake that several designs inherit is listed once. Throws when there are too many.
    void add(const Item& item, std::string problem, std::string remedy);
    void add(Diagnostic diagnostic);

    /// How many have been added, repeats too.
    [[nodiscard]] std::size_t count() const { return m_count; }

    /// Throws an InputError that lists them by line, if there are any.
    void throwIfAny();

private:
    void sort();

    std::string m_file;
    std::vector<Diagnostic> m_diagnostics;
    std::size_t m_count = 0;
    bool m_ignored = false;
};

/// A user's text as a message shows it: quoted, escaped and not too long.
[[nodiscard]] std::string quote(std::string_view text);

/// A value as a message shows it: `"abc"`, `12`, `a list`.
[[nodiscard]] std::string show(const Item& item);

/// The first few, quoted, and how many more there are.
[[nodiscard]] std::string showSome(std::span<const std::string> names);

/// A string for each of those things, as candidates for the two functions below.
template <class Things, class Name>
[[nodiscard]] std::vector<std::string> namesOf(const Things& things, Name name)
{
    std::vector<std::string> names;
    names.reserve(std::size(things));
    for (const auto& thing : things)
        names.emplace_back(std::invoke(name, thing));
    return names;
}

/// The candidate that `word` is likely a slip for.
[[nodiscard]] std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates);

/// "Did you mean ...?", or else the candidates.
[[nodiscard]] std::string suggest(std::string_view word, std::span<const std::string> candidates);

} // namespace shardlab
