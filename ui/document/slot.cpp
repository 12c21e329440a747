#include "ui/document/slot.h"

#include "models/scenario/engine.h"

#include <algorithm>
#include <map>

namespace shardlab::ui {
namespace {

using Many = Shape::Many;
using Form = Shape::Form;

struct Nesting {
    Section section;
    bool named = false;
};

/// Most sections say where they stand by their path: "pick", "index.NAME", "network.between", "[[event]]".
std::optional<Nesting> findNesting(Section owner, std::string_view key)
{
    if (key == "steps" || key == "within")
        return Nesting{key == "steps" ? Section::Statement : Section::Sharding};
    if (key == "advice")
        return Nesting{Section::Limits};
    if (owner == Section::Goals && (key == "query" || key == "clients" || key == "tenant"))
        return Nesting{Section::RequestGoals, true};
    const std::string bare(key);
    for (const std::string& path : {std::string(infoOf(owner).path) + '.' + bare, bare, "[[" + bare + "]]"}) {
        for (const SectionInfo& info : sections()) {
            if (info.path == path || info.path == path + ".NAME" || info.path == path + ".VALUE")
                return Nesting{info.section, info.path != path};
        }
    }
    return std::nullopt;
}

Noun nounOfValues(Section owner, const Setting& setting)
{
    static const std::map<std::string_view, Noun> nouns{
        {"table", Noun::Table},        {"tables", Noun::Table},        {"references", Noun::Table},
        {"query", Noun::Query},        {"queries", Noun::Query},       {"clients", Noun::Clients},
        {"node_type", Noun::NodeType}, {"node_types", Noun::NodeType}, {"default_zone", Noun::Region},
        {"extends", Noun::Design},     {"to", Noun::Design},           {"base", Noun::Design},
        {"designs", Noun::Design},     {"where", Noun::Expression},    {"knows", Noun::Expression},
        {"key", Noun::Expression},     {"sets", Noun::Column},         {"follows", Noun::Column},
        {"by", Noun::Column},          {"column", Noun::Column},       {"sample", Noun::File},
        {"file", Noun::File},
    };
    if (owner == Section::Trace &&
        (setting.key == "key" || setting.key == "queries")) // Its key is a column of the file.
        return setting.key == "key" ? Noun::None : Noun::Query;
    const SettingType type = setting.element.value_or(setting.type);
    if (type != SettingType::Text && type != SettingType::Texts)
        return Noun::None;
    if (setting.key.ends_with("region") || setting.key.ends_with("regions"))
        return Noun::Region;
    const auto found = nouns.find(setting.key);
    return found == nouns.end() ? Noun::None : found->second;
}

Noun nounOfNames(Section owner, std::string_view key)
{
    static const std::map<std::string_view, Noun> nouns{
        {"table", Noun::Table},   {"columns", Noun::Column},  {"references", Noun::Column}, {"query", Noun::Query},
        {"mix", Noun::Query},     {"clients", Noun::Clients}, {"design", Noun::Design},     {"tenant", Noun::Tenant},
        {"nodes", Noun::Region},  {"zones", Noun::Region},    {"only", Noun::Expression},   {"rows", Noun::Expression},
        {"key", Noun::Expression}};
    if (key == "node_type")
        return owner == Section::Top ? Noun::NodeType : Noun::Region;
    const auto found = nouns.find(key);
    return found == nouns.end() ? Noun::None : found->second;
}

Shape listShape(Section owner, const Setting& setting, Shape shape)
{
    const bool ofLists = setting.key == "isolation" || (setting.key == "keys" && owner != Section::Salt);
    if (ofLists)
        return {Many::Listed, Form::Values, {}, {}, false, setting.key == "keys" ? Noun::Expression : Noun::Tenant};
    // A node type for each node is no set of names.
    if (setting.type == SettingType::Text)
        shape.many = Many::Listed;
    else
        shape.form = Form::Values;
    return shape;
}

Shape findShape(Section owner, const Setting& setting, Outline::Kind kind)
{
    const auto allows = [&](char bracket) {
        return setting.otherForm.starts_with(bracket) ||
               setting.otherForm.find(std::string(" or ") + bracket) != std::string_view::npos;
    };
    const bool otherTable =
        kind == Outline::Kind::Table && (allows('{') || (setting.type == SettingType::Any && setting.key == "key"));
    const bool otherList = kind == Outline::Kind::List && allows('[');
    const bool table = otherTable || (setting.type == SettingType::Table && !otherList);
    const bool list = !table && (otherList || setting.type == SettingType::List || setting.type == SettingType::Texts);
    Shape shape{.values = nounOfValues(owner, setting)};
    if (!table && !list)
        return shape;

    const bool ofScalars = setting.element || setting.type == SettingType::Texts;
    if (const auto nesting = ofScalars ? std::nullopt : findNesting(owner, setting.key)) {
        shape = {list ? Many::Listed : nesting->named ? Many::Named : Many::One, Form::Record, nesting->section};
    } else if (list) {
        return listShape(owner, setting, shape);
    } else {
        shape.many = Many::Named;
        shape.form = setting.example.find("= [") != std::string_view::npos ? Form::Values : Form::Scalar;
    }
    shape.names = shape.many == Many::Named ? nounOfNames(owner, setting.key) : Noun::None;
    shape.defines = shape.many == Many::Named && (owner == Section::Top || shape.section == Section::Column);
    return shape;
}

/// A walk through a large scenario asks this of every value.
Shape shapeOf(Section owner, const Setting& setting, Outline::Kind kind)
{
    thread_local std::map<std::tuple<Section, const Setting*, Outline::Kind>, Shape> known;
    const auto [place, added] = known.try_emplace({owner, &setting, kind});
    return added ? place->second = findShape(owner, setting, kind) : place->second;
}

} // namespace

Slot Slot::top(const Outline& scenario)
{
    return {.shape = {Many::One, Form::Record, Section::Top}, .value = &scenario};
}

std::optional<Slot> Slot::at(const Outline& scenario, const KeyPath& path)
{
    Slot slot = top(scenario);
    for (const std::string& key : path) {
        const Setting* setting = slot.isRecord() ? findSetting(slot.shape.section, key) : nullptr;
        if (setting == nullptr && slot.shape.many == Many::One)
            return std::nullopt;
        slot = setting != nullptr ? slot.child(*setting) : slot.entry(key);
    }
    return slot;
}

SettingType Slot::scalarType() const
{
    if (isEntry || shape.form == Form::Values) {
        const bool weighted = setting->type == SettingType::Table && !isEntry; // Given as a list of its names.
        return setting->type == SettingType::Texts || weighted || shape.values != Noun::None
                   ? SettingType::Text
                   : setting->element.value_or(SettingType::Any);
    }
    return setting->type;
}

Slot Slot::child(const Setting& declared) const
{
    // A join may be given as the name of its table alone.
    const bool bare = shape.section == Section::Join && declared.key == "table" && value->kind == Outline::Kind::Text;
    const Outline& inner = bare ? *value : (*value)[declared.key];
    const Outline& own = (*value)["table"];
    return {.path = longer(path, declared.key),
            .id = id + '.' + std::string(declared.key),
            .owner = shape.section,
            .setting = &declared,
            .shape = shapeOf(shape.section, declared, inner.kind),
            .value = &inner,
            .table = own.kind == Outline::Kind::Text && shape.section != Section::Column ? own.text : table};
}

Slot Slot::entry(const std::string& key) const
{
    return {.path = longer(path, key),
            .id = id + ".*",
            .owner = owner,
            .setting = setting,
            .shape = {.form = shape.form, .section = shape.section, .values = shape.values},
            .value = &value->at({key}),
            .table = shape.names == Noun::Table ? key : table,
            .isEntry = true};
}

Slot Slot::holding(const Outline& other) const
{
    Slot slot = *this;
    slot.value = &other;
    slot.shape = isEntry ? shape : shapeOf(owner, *setting, other.kind);
    return slot;
}

std::string Slot::keyOfEntry(std::size_t index) const
{
    return value->kind == Outline::Kind::Table ? value->entries.at(index).key : std::to_string(index);
}

bool hasUse(const Outline& settings, const Setting& setting, Section section)
{
    const Condition& needs = setting.onlyWhen;
    const Setting* deciding = needs.key.empty() ? nullptr : findSetting(section, needs.key);
    if (deciding == nullptr)
        return true;
    return hasUse(settings, *deciding, section) &&
           (needs.values.empty()
                ? settings[needs.key] || engineDefault(settings["engine"].text, {std::string(needs.key)})
                : std::ranges::count(needs.values, choiceIn(settings, needs.key, section)) > 0);
}

std::string choiceIn(const Outline& settings, std::string_view key, Section section)
{
    if (settings[key])
        return settings[key].text;
    return engineDefault(settings["engine"].text, {std::string(key)})
        .value_or(std::string(findSetting(section, key)->fallback));
}

bool startsWith(const KeyPath& path, const KeyPath& prefix)
{
    return std::ranges::mismatch(path, prefix).in2 == prefix.end();
}

KeyPath longer(KeyPath path, std::string_view key)
{
    path.emplace_back(key);
    return path;
}

KeyPath shorter(KeyPath path)
{
    path.pop_back();
    return path;
}

} // namespace shardlab::ui
