#include "ui/document/references.h"

#include "models/scenario/mistakes.h"
#include "ui/document/design_text.h"
#include "ui/document/key_choices.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

namespace shardlab::ui {
namespace {

void gatherValue(const Slot& slot, std::vector<Reference>& all)
{
    const Outline& value = *slot.value;
    if (value.kind == Outline::Kind::Text || value.kind == Outline::Kind::Literal)
        all.push_back({slot.path, slot.shape.values, value.text, slot.table});
    const bool ofColumns = slot.shape.values == Noun::Column || slot.shape.values == Noun::Expression;
    for (std::size_t index = 0; value.kind == Outline::Kind::List && index < value.entries.size(); ++index) {
        all.push_back({.path = longer(slot.path, std::to_string(index)),
                       .noun = slot.shape.values,
                       .text = value.entries[index].text,
                       .table = slot.table,
                       .spare = value.entries.size() > 1 && !ofColumns});
    }
}

void gather(const Slot& slot, std::vector<Reference>& all)
{
    const std::vector<Outline>& entries = slot.value->entries;
    if (slot.shape.many != Shape::Many::One) {
        // Without its entry in `only`, a client group would quietly draw other rows.
        const bool spare = (entries.size() > 1 || !slot.setting->nonEmpty) && slot.shape.names != Noun::Expression &&
                           slot.shape.names != Noun::Region;
        const bool descends = slot.shape.form == Shape::Form::Record || slot.shape.values != Noun::None;
        for (std::size_t index = 0; index < entries.size() && (descends || slot.shape.names != Noun::None); ++index) {
            const Slot entry = slot.entry(slot.keyOfEntry(index));
            if (slot.shape.names != Noun::None)
                all.push_back(
                    {entry.path, slot.shape.names, entry.path.back(), slot.table, true, slot.shape.defines, spare});
            if (descends)
                gather(entry, all);
        }
    } else if (!slot.isRecord()) {
        if (slot.shape.values != Noun::None)
            gatherValue(slot, all);
    } else if (slot.shape.section == Section::Join && slot.value->kind == Outline::Kind::Text) {
        all.push_back({.path = slot.path, .noun = Noun::Table, .text = slot.value->text, .spare = true});
    } else {
        for (const Outline& entry : entries) {
            if (const Setting* setting = findSetting(slot.shape.section, entry.key))
                gather(slot.child(*setting), all);
        }
    }
}

/// Finds the references to one thing. For a column that takes following each path from table to table.
class Finder {
public:
    Finder(const Outline& scenario, const NamedThing& subject)
        : m_tables(scenario["table"]), m_subject(subject), m_owners{subject.table}
    {
    }

    /// Takes in the columns of other tables that a reference means together with the subject.
    void widen(const std::vector<Reference>& all)
    {
        for (std::size_t before = 0; std::exchange(before, m_owners.size()) != m_owners.size();) {
            for (const Reference& reference : all) {
                for (const auto& [offset, owners] : mentions(reference)) {
                    if (isOurs(owners))
                        m_owners.insert(owners.begin(), owners.end());
                }
            }
        }
    }

    /// The reference's text with the subject called `name`; nothing if it is not about the subject.
    [[nodiscard]] std::optional<std::string> reworded(const Reference& reference, const std::string& name) const
    {
        // A sample refers to a parent by its name, or by that and a column's.
        if (m_subject.noun == Noun::Table && reference.noun == Noun::Table && reference.path.size() == 4 &&
            reference.path[2] == "references" && reference.text.starts_with(m_subject.name + '.'))
            return name + reference.text.substr(m_subject.name.size());
        if (m_subject.noun != Noun::Column)
            return reference.noun == m_subject.noun && reference.text == m_subject.name ? std::optional(name)
                                                                                        : std::nullopt;
        std::optional<std::string> text;
        const Mentions found = mentions(reference);
        for (const auto& [offset, owners] : std::views::reverse(found)) {
            if (isOurs(owners))
                text = text.value_or(reference.text).replace(offset, m_subject.name.size(), name);
        }
        return text;
    }

private:
    /// By where the subject's name stands in a text: the tables whose column it may mean there.
    using Mentions = std::map<std::size_t, std::set<std::string>>;

    [[nodiscard]] bool isOurs(const std::set<std::string>& owners) const
    {
        return std::ranges::find_first_of(owners, m_owners) != owners.end();
    }

    [[nodiscard]] Mentions mentions(const Reference& reference) const
    {
        Mentions found;
        const std::string& text = reference.text;
        if ((reference.noun != Noun::Column && reference.noun != Noun::Expression) ||
            text.find(m_subject.name) == std::string::npos)
            return found;
        const auto [begin, end] = text == m_subject.name ? std::pair{std::size_t{0}, text.size()} : columnWithin(text);
        const std::string_view path = std::string_view(text).substr(0, end);
        for (const Outline& table : m_tables.entries) {
            if (reference.table.empty() || reference.table == table.key)
                follow(path, begin, table, found);
        }
        return found;
    }

    void follow(std::string_view path, std::size_t offset, const Outline& table, Mentions& found) const
    {
        const std::string_view rest = path.substr(std::min(offset, path.size()));
        const Outline& columns = table["columns"];
        const Outline& column = columns[rest] ? columns[rest] : columns[rest.substr(0, rest.find('.'))];
        if (const Outline& link = table["references"][rest.substr(0, rest.find('.'))];
            link && link.key.size() < rest.size())
            follow(path, offset + link.key.size() + 1, m_tables[link.text.substr(0, link.text.find('.'))], found);
        if (column && column.key == m_subject.name)
            found[offset].insert(table.key);
        if (column && column.key.size() < rest.size())
            follow(path, offset + column.key.size() + 1, m_tables[column["table"].text], found);
    }

    const Outline& m_tables;
    NamedThing m_subject;
    std::set<std::string> m_owners;
};

bool isLink(const Reference& reference)
{
    return startsWith(reference.path, {"network", "between"});
}

/// What goes with the subject, and what would be left naming it.
std::pair<std::vector<KeyPath>, std::vector<KeyPath>> partsAndUsers(const Outline& scenario, const NamedThing& subject)
{
    const Finder finder(scenario, subject);
    std::vector<KeyPath> parts;
    std::vector<KeyPath> users;
    for (const Reference& reference : referencesIn(scenario)) {
        if (!finder.reworded(reference, {}))
            continue;
        if (isLink(reference))
            parts.emplace_back(reference.path.begin(), reference.path.begin() + 3);
        else
            (reference.defines || reference.spare ? parts : users).push_back(reference.path);
    }
    std::erase_if(users, [&](const KeyPath& user) {
        return std::ranges::any_of(parts, [&](const KeyPath& part) { return startsWith(user, part); });
    });
    return {parts, users};
}

} // namespace

std::vector<Reference> referencesIn(const Outline& scenario)
{
    std::vector<Reference> all;
    gather(Slot::top(scenario), all);
    return all;
}

std::vector<std::string> regionsIn(const Outline& scenario)
{
    std::vector<std::string> regions;
    for (const Reference& reference : referencesIn(scenario)) {
        if (reference.noun == Noun::Region && std::ranges::count(regions, reference.text) == 0)
            regions.push_back(reference.text);
    }
    return regions;
}

std::vector<KeyPath> usersOf(const Outline& scenario, const NamedThing& subject)
{
    return partsAndUsers(scenario, subject).second;
}

std::string withRenamed(const std::string& text, const NamedThing& subject, const std::string& name)
{
    if (name.empty())
        throw InputError({}, "It needs a name", {});
    if (name == subject.name)
        return text;
    const Outline scenario = Outline::parse(text);
    const std::vector<Reference> all = referencesIn(scenario);
    Finder finder(scenario, subject);
    finder.widen(all);
    std::vector<Respelling> changes;
    for (const Reference& reference : all) {
        const std::optional<std::string> reworded = finder.reworded(reference, name);
        const bool taken =
            reworded ? reference.isKey && scenario.at(shorter(reference.path))[*reworded]
                     : subject.noun == Noun::Region && reference.noun == Noun::Region && reference.text == name;
        if (taken)
            throw InputError({}, quote(name) + " is taken", "Choose another name");
        if (reworded)
            changes.push_back(
                {reference.path, reference.isKey ? Respelling::Part::Name : Respelling::Part::String, *reworded});
    }
    return respelled(text, changes);
}

std::string withRemoved(const std::string& text, const NamedThing& subject)
{
    std::string changed = subject.noun == Noun::Design ? withoutDesign(text, subject.name) : text;
    const std::vector<KeyPath> parts = partsAndUsers(Outline::parse(changed), subject).first;
    // From the last, so that the entries of a list keep their numbers.
    for (const KeyPath& part : std::views::reverse(parts))
        changed = withoutKey(changed, part);
    return changed;
}

} // namespace shardlab::ui
