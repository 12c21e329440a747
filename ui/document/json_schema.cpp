#include "ui/document/json_schema.h"

#include "models/scenario/units.h"
#include "ui/document/slot.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <fmt/format.h>

namespace shardlab::ui {
namespace {

using Kind = Outline::Kind;

QString qt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString nameOf(Section section)
{
    return qt(infoOf(section).path)
        .toLower()
        .remove(QRegularExpression(R"(\[|]|\.name\b|\.value\b)"))
        .replace(' ', '_');
}

QJsonObject eitherOf(const QJsonArray& forms)
{
    return forms.size() == 1 ? forms.first().toObject() : QJsonObject{{"anyOf", forms}};
}

QJsonObject listOf(const QJsonObject& entry)
{
    return {{"type", "array"}, {"items", entry}};
}

QJsonObject numberSchema(const Setting& setting)
{
    QJsonObject schema{{"type", "number"}};
    if (setting.type == SettingType::Integer) // A count may be written as 1e9.
        schema["multipleOf"] = 1;
    if (!setting.most.empty()) {
        schema["minimum"] = setting.minimum();
        schema["maximum"] = setting.maximum();
    }
    if (!setting.above.empty())
        schema["exclusiveMinimum"] = true;
    return schema;
}

QJsonObject quantitySchema(SettingType type)
{
    const std::string pattern =
        fmt::format("^(0|[-+]?[0-9._]+([eE][-+]?[0-9]+)? ?({}))$", fmt::join(spellingsOf(type), "|"));
    return eitherOf({QJsonObject{{"type", "string"}, {"pattern", qt(pattern)}}, QJsonObject{{"enum", QJsonArray{0}}}});
}

QJsonObject scalarSchema(const Setting& setting)
{
    if (!setting.choices.empty()) {
        QJsonArray choices;
        for (const std::string_view choice : setting.choices)
            choices.append(qt(choice));
        return {{"enum", choices}};
    }
    switch (setting.type) {
    case SettingType::Integer:
    case SettingType::Number: return numberSchema(setting);
    case SettingType::TimeSpan:
    case SettingType::Bytes:
    case SettingType::Rate:
    case SettingType::Share: return quantitySchema(setting.type);
    case SettingType::Boolean: return {{"type", "boolean"}};
    case SettingType::Text:
    case SettingType::Texts: return {{"type", QJsonArray{"string", "integer"}}};
    default: return {};
    }
}

/// Of a slot that holds a list or a table.
QJsonObject compoundSchema(const Slot& slot)
{
    const Setting& setting = *slot.setting;
    const Shape& shape = slot.shape;
    const bool ofOtherForm = slot.value->kind != (setting.type == SettingType::Table ? Kind::Table : Kind::List);
    QJsonObject entry = setting.type == SettingType::Texts ? scalarSchema(setting)
                        : ofOtherForm                      ? QJsonObject{}
                                                           : scalarSchema(setting.entry());
    if (shape.form == Shape::Form::Record)
        entry = {{"$ref", "#/definitions/" + nameOf(shape.section)}};
    if (shape.form == Shape::Form::Record && shape.section == Section::Join)
        entry = eitherOf({entry, QJsonObject{{"type", "string"}}});
    if (slot.isRecord())
        return entry;
    if (shape.form == Shape::Form::Values && shape.many != Shape::Many::One)
        entry = {};

    const bool named = shape.many == Shape::Many::Named;
    QJsonObject schema = named ? QJsonObject{{"type", "object"}, {"additionalProperties", entry}} : listOf(entry);
    if (setting.nonEmpty)
        schema[named ? "minProperties" : "minItems"] = 1;
    if (setting.maxEntries > 0)
        schema[named ? "maxProperties" : "maxItems"] = static_cast<qint64>(setting.maxEntries);
    return schema;
}

QJsonValue defaultOf(const Setting& setting)
{
    if (setting.type == SettingType::Boolean)
        return setting.fallback == "true";
    if (setting.type == SettingType::Integer || setting.type == SettingType::Number)
        return parseQuantity(setting.fallback, setting.type).value_or(0);
    return qt(setting.fallback);
}

QString descriptionOf(const Setting& setting)
{
    std::string text = fmt::format("{}. Takes {}.", setting.help, setting.accepts());
    if (!setting.onlyWhen.key.empty())
        text += fmt::format(" Only with {}.", setting.onlyWhen.text());
    if (!setting.fallback.empty() || !setting.fallbackNote.empty())
        text += fmt::format(" Default: {}.", setting.fallback.empty() ? setting.fallbackNote : setting.fallback);
    return qt(text);
}

QJsonObject settingSchema(const Slot& slot)
{
    const Setting& setting = *slot.setting;
    QJsonArray forms;
    if (setting.type != SettingType::Table && setting.type != SettingType::List)
        forms.append(scalarSchema(setting));
    const auto other = [&](char bracket) { return setting.otherForm.find(bracket) != std::string_view::npos; };
    if (setting.type == SettingType::Table || other('{'))
        forms.append(compoundSchema(slot.holding({.kind = Kind::Table})));
    if (setting.type == SettingType::List || setting.type == SettingType::Texts || other('['))
        forms.append(compoundSchema(slot.holding({.kind = Kind::List})));

    QJsonObject schema = eitherOf(forms);
    schema["description"] = descriptionOf(setting);
    if (!setting.fallback.empty())
        schema["default"] = defaultOf(setting);
    return schema;
}

QJsonObject sectionSchema(Section section)
{
    const Outline nothing;
    const Slot record{.shape = {.form = Shape::Form::Record, .section = section}, .value = &nothing};
    // What these require may come from the design that is extended, or from the engine.
    const bool inherits = section == Section::Design || section == Section::Coordinator;
    QJsonObject properties;
    QJsonArray required;
    for (const Setting* setting : settingsOf(section)) {
        if (setting != findSetting(section, setting->key))
            continue;
        properties[qt(setting->key)] = settingSchema(record.child(*setting));
        if (setting->required && setting->onlyWhen.key.empty() && !inherits)
            required.append(qt(setting->key));
    }
    QJsonObject schema{{"type", "object"},
                       {"description", qt(infoOf(section).help)},
                       {"properties", properties},
                       {"additionalProperties", false}};
    if (!required.isEmpty())
        schema["required"] = required;
    return schema;
}

} // namespace

std::string scenarioSchema()
{
    QJsonObject definitions;
    for (const SectionInfo& info : sections()) {
        if (info.section != Section::Top)
            definitions[nameOf(info.section)] = sectionSchema(info.section);
    }
    QJsonObject schema = sectionSchema(Section::Top);
    schema["$schema"] = "http://json-schema.org/draft-04/schema#";
    schema["title"] = "Shardlab scenario";
    schema["definitions"] = definitions;
    return QJsonDocument(schema).toJson().toStdString();
}

} // namespace shardlab::ui
