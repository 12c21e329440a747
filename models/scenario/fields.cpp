#include "models/scenario/fields.h"

#include "models/core/check.h"
#include "models/core/format.h"
#include "models/core/value.h"
#include "models/scenario/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace shardlab {
namespace {

constexpr int defaultsLayer = -1;

bool isText(const Item& item)
{
    return item.kind == ItemKind::String || item.kind == ItemKind::Integer || (item.isOverride() && item.isScalar());
}

bool isQuantity(const Item& item, const Setting& setting, SettingType form)
{
    const bool bare = form == SettingType::Integer || form == SettingType::Number;
    if (bare && item.kind != ItemKind::Integer && item.kind != ItemKind::Float)
        return false;
    if (form == SettingType::Integer && !parseValue(item.text, ValueType::Integer))
        return false;
    const auto value = parseQuantity(item.text, form);
    return value && *value <= setting.maximum() &&
           (setting.above.empty() ? *value >= setting.minimum() : *value > setting.minimum());
}

bool fits(const Item& item, const Setting& setting, SettingType form)
{
    switch (form) {
    case SettingType::Time: return !item.text.empty() && parseValue(item.text, ValueType::Time);
    case SettingType::Boolean: return item.kind == ItemKind::Boolean;
    case SettingType::Text: return isText(item);
    case SettingType::Choice: return std::ranges::count(setting.choices, item.text) > 0;
    case SettingType::Texts: return std::ranges::all_of(item.asList(), isText);
    case SettingType::List: return item.isList();
    case SettingType::Table: return item.isTable();
    case SettingType::Any: return true;
    default: return isQuantity(item, setting, form);
    }
}

std::string remedyFor(const Item& item, const Setting& setting, SettingType form)
{
    const std::vector<std::string> choices(setting.choices.begin(), setting.choices.end());
    if (const auto near = form == SettingType::Choice ? nearest(item.text, choices) : std::nullopt)
        return fmt::format("Did you mean {}?", quote(*near));
    if (item.kind == ItemKind::String && unitsOf(form).empty() && parseQuantity(item.text, form))
        return fmt::format("Give {}, without quotes", setting.accepts(form));
    std::string remedy = "Give " + (form == setting.type ? setting.accepts() : setting.accepts(form));
    if (unitsOf(form).size() > 1 && !parseQuantity(item.text, form))
        remedy += fmt::format("; the units are {}", fmt::join(unitsOf(form), ", "));
    return remedy;
}

bool isOtherForm(const Item& item, const Setting& setting)
{
    return !item.isScalar() && setting.otherForm.find(item.isTable() ? '{' : '[') != std::string_view::npos;
}

bool checkSize(const Item& item, const Setting& setting, Mistakes& mistakes)
{
    if (setting.nonEmpty && !item.isScalar() && item.items.empty()) {
        mistakes.add(item, "is empty", "Give " + setting.accepts());
        return false;
    }
    if (setting.maxEntries > 0 && item.items.size() > setting.maxEntries) {
        mistakes.add(item, fmt::format("has {} entries", formatCount(static_cast<double>(item.items.size()))),
                     fmt::format("Give at most {}", formatCount(static_cast<double>(setting.maxEntries))));
        return false;
    }
    return true;
}

} // namespace

bool checkValue(const Item& item, const Setting& setting, SettingType form, Mistakes& mistakes)
{
    if (fits(item, setting, form))
        return true;
    const Item& culprit = form == SettingType::Texts ? *std::ranges::find_if_not(item.asList(), isText) : item;
    mistakes.add(culprit, fmt::format("cannot {} {}", &culprit == &item ? "be" : "hold", show(culprit)),
                 remedyFor(culprit, setting, form));
    return false;
}

double quantityOf(const Item& item, SettingType form)
{
    return parseQuantity(item.text, form).value_or(0);
}

std::int64_t integerOf(const Item& item)
{
    return std::get<std::int64_t>(parseValue(item.text, ValueType::Integer).value_or(Value{}));
}

Fields::Fields(Section section, const Item* table, Mistakes& mistakes)
    : m_section(section), m_table(table), m_mistakes(&mistakes)
{
    if (table != nullptr)
        read({});
}

Fields Fields::as(Section section) const
{
    Fields result = *this;
    result.m_section = section;
    for (Entry& entry : result.m_entries) {
        const Setting* namesake = findSetting(section, entry.setting->key);
        entry.hidden = namesake != nullptr && namesake != entry.setting;
    }
    return result;
}

Fields Fields::extendedBy(Section section, const Item& table, Heir heir) const
{
    Fields result = as(section);
    result.m_table = &table;
    result.m_layer += 2;
    result.read(heir);
    return result;
}

void Fields::checkOrphan(Section section, const Item& table, Mistakes& mistakes)
{
    Fields fields{section, nullptr, mistakes};
    fields.m_table = &table;
    fields.distrustAll();
    fields.read({.sameKeyValues = true});
}

Fields Fields::nested(Section section, std::string_view key) const
{
    Fields result{section, nullptr, *m_mistakes};
    if (m_defaults != nullptr && sound(key)) // A zone is sharded as its engine shards anything.
        result.m_defaults = section == Section::Sharding ? m_defaults : m_defaults->find(key);
    result.m_table = item(key);
    if (result.m_table == nullptr || isDefault(key))
        result.fillDefaults();
    else
        result.read({});
    return result;
}

void Fields::setDefaults(const Item* defaults)
{
    std::erase_if(m_entries, [](const Entry& entry) { return entry.layer == defaultsLayer; });
    m_defaults = defaults;
}

void Fields::fillDefaults()
{
    for (const Item& item : m_defaults != nullptr ? m_defaults->items : std::span<const Item>{}) {
        if (const Setting* setting = findSetting(m_section, item.key); setting != nullptr && !has(item.key))
            put({setting, &item, defaultsLayer});
    }
}

bool Fields::isDefault(std::string_view key) const
{
    const Entry* entry = find(key);
    return entry != nullptr && entry->layer == defaultsLayer;
}

bool Fields::sound(std::string_view key) const
{
    const Entry* entry = find(key);
    return entry == nullptr || entry->sound;
}

const Item* Fields::item(std::string_view key) const
{
    const Entry* entry = find(key);
    return entry != nullptr && entry->sound ? entry->item : nullptr;
}

std::span<const Item> Fields::entries(std::string_view key) const
{
    const Item* value = item(key);
    if (value == nullptr)
        return {};
    return value->isTable() ? value->items : value->asList();
}

const Item& Fields::blame(std::initializer_list<std::string_view> keys) const
{
    const Entry* latest = nullptr;
    for (const std::string_view key : keys) {
        for (const Entry& entry : m_entries) {
            if (entry.setting->key == key && entry.item != nullptr &&
                (latest == nullptr || entry.layer > latest->layer))
                latest = &entry;
        }
    }
    SIM_CHECK(latest != nullptr || m_table != nullptr);
    return latest != nullptr ? *latest->item : *m_table;
}

std::string_view Fields::text(std::string_view key) const
{
    const Item* value = item(key);
    return value != nullptr ? value->text : declared(key).fallback;
}

double Fields::number(std::string_view key) const
{
    return parseQuantity(text(key), declared(key).type).value_or(0);
}

std::int64_t Fields::integer(std::string_view key) const
{
    // A double cannot hold every seed.
    const Item* value = item(key);
    return value != nullptr && value->kind == ItemKind::Integer ? integerOf(*value) : std::llround(number(key));
}

bool Fields::checkEntry(std::string_view key, const Item& entry) const
{
    const Setting setting = declared(key).entry();
    return checkValue(entry, setting, setting.type, *m_mistakes);
}

void Fields::exclude(std::string_view key, std::string_view other, std::string_view reason)
{
    if (item(key) == nullptr || item(other) == nullptr)
        return;
    const bool keyIsLater = find(key)->layer > find(other)->layer;
    const bool otherIsLater = find(key)->layer < find(other)->layer;
    if (!keyIsLater && !otherIsLater)
        m_mistakes->add(*item(other), fmt::format("cannot go with {}: {}", key, reason), "Remove one of the two");
    drop(otherIsLater ? key : other);
}

void Fields::drop(std::string_view key)
{
    std::erase_if(m_entries, [key](const Entry& entry) { return entry.setting->key == key; });
}

const Setting& Fields::declared(std::string_view key) const
{
    const Setting* setting = findSetting(m_section, key);
    SIM_CHECK(setting != nullptr);
    return *setting;
}

const Fields::Entry* Fields::find(std::string_view key) const
{
    const auto found = std::ranges::find_if(
        m_entries, [key](const Entry& entry) { return !entry.hidden && entry.setting->key == key; });
    return found == m_entries.end() ? nullptr : &*found;
}

std::size_t Fields::choiceIndex(std::string_view key) const
{
    const auto& choices = declared(key).choices;
    const auto found = std::ranges::find(choices, text(key));
    return found == choices.end() ? 0 : found - choices.begin();
}

/// Along the setting's chain of conditions, the outermost that is known to fail; as the setting that states it.
const Setting* Fields::firstUnmet(const Setting& setting) const
{
    const Condition& condition = setting.onlyWhen;
    const Setting* deciding = condition.key.empty() ? nullptr : findSetting(m_section, condition.key);
    if (deciding == nullptr)
        return nullptr;
    if (const Setting* outer = firstUnmet(*deciding))
        return outer;
    const bool holds =
        condition.values.empty() ? has(condition.key) : std::ranges::count(condition.values, text(condition.key)) > 0;
    const bool decided = has(condition.key) ? sound(condition.key) : !deciding->required;
    return holds || !decided ? nullptr : &setting;
}

bool Fields::conditionsAreSound(const Setting& setting) const
{
    const std::string_view key = setting.onlyWhen.key;
    return key.empty() || (sound(key) && conditionsAreSound(declared(key)));
}

void Fields::distrustAll()
{
    for (const Setting* setting : settingsOf(m_section))
        put({setting, nullptr, m_layer, false});
}

void Fields::read(Heir heir)
{
    if (!m_table->isTable()) {
        m_mistakes->add(*m_table, "cannot be " + show(*m_table), "Give a table of settings: { key = value }");
        distrustAll();
        return;
    }
    for (const Item& item : m_table->items) {
        const Setting* setting = findSetting(m_section, item.key);
        if (setting == nullptr)
            refuseUnknown(item);
        else if (!heir.staleKeyValues || !setting->holdsKeyValues)
            take(item, *setting);
    }
    fillDefaults();
    dropUseless(heir);
    requireMissing();
}

void Fields::put(const Entry& entry)
{
    std::erase_if(m_entries, [&entry](const Entry& old) { return old.setting == entry.setting; });
    m_entries.push_back(entry);
}

void Fields::take(const Item& item, const Setting& setting)
{
    const bool valid = (isOtherForm(item, setting) || checkValue(item, setting, setting.type, *m_mistakes)) &&
                       checkSize(item, setting, *m_mistakes);
    put({&setting, &item, m_layer + (item.isOverride() ? 1 : 0), valid});
}

void Fields::refuseUnknown(const Item& item)
{
    const auto keys = namesOf(settingsOf(m_section), &Setting::key);
    const auto meant = nearest(item.key, keys);
    const auto home = std::ranges::find_if(sections(), [&item](const SectionInfo& info) {
        return !std::isupper(static_cast<unsigned char>(info.path.front())) && findSetting(info.section, item.key);
    });
    const bool misplaced = !meant && home != sections().end();
    m_mistakes->add(item, misplaced ? "is not a setting here" : "is not a setting",
                    misplaced ? fmt::format("It belongs under {}", home->path) : suggest(item.key, keys));
    // So that the setting that was meant is not also reported as missing.
    if (meant && m_table->find(*meant) == nullptr)
        put({&declared(*meant), nullptr, m_layer, false});
}

void Fields::refuseUseless(const Item& item, const Condition& unmet)
{
    constexpr std::size_t mostListed = 3;
    if (unmet.values.size() > mostListed)
        m_mistakes->add(item, "has no use with " + Condition{unmet.key, {text(unmet.key)}}.text(), "Remove it");
    else
        m_mistakes->add(item, "has no use without " + unmet.text(), "Remove it, or set that");
}

void Fields::dropUseless(Heir heir)
{
    const Entry* key = heir.sameKeyValues ? nullptr : find("key");
    std::vector<Entry> kept;
    for (const Entry& entry : m_entries) {
        if (const Setting* unmet = firstUnmet(*entry.setting)) {
            const Entry* deciding = find(unmet->onlyWhen.key);
            if (!heir.inherited && entry.item != nullptr && entry.sound && entry.layer >= m_layer &&
                (deciding == nullptr || deciding->layer <= entry.layer)) {
                refuseUseless(*entry.item, unmet->onlyWhen);
            }
        } else if (!entry.setting->holdsKeyValues || key == nullptr || key->layer <= entry.layer) {
            kept.push_back(entry);
        }
    }
    m_entries = std::move(kept);
}

void Fields::requireMissing()
{
    for (const Setting* setting : settingsOf(m_section)) {
        if (!setting->required || has(setting->key) || firstUnmet(*setting) != nullptr)
            continue;
        if (conditionsAreSound(*setting)) {
            m_mistakes->add(*m_table, fmt::format("{} is missing", setting->key),
                            fmt::format("Set it to {}", setting->accepts()));
        }
        put({setting, nullptr, m_layer, false});
    }
}

} // namespace shardlab
