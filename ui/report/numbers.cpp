#include "ui/report/numbers.h"

#include "ui/text/capacity_text.h"
#include "ui/text/csv.h"
#include "ui/text/json.h"

#include <nlohmann/json.hpp>

namespace shardlab::ui::report {
namespace {

using Json = nlohmann::ordered_json;

void maskIn(Json& json, std::string_view key, KeyMask& mask)
{
    if (json.is_string()) {
        const auto& text = json.get_ref<const std::string&>();
        json = key == "named_tenants_hit" || key == "key_values" ? mask.standIn(text) : mask.masked(text);
    } else if (json.is_array()) {
        for (Json& entry : json)
            maskIn(entry, key, mask);
    } else if (json.is_object() && key == "tenants") {
        Json renamed = Json::object();
        for (const auto& [name, tenant] : json.items())
            renamed[mask.standIn(name)] = std::move(tenant);
        json = std::move(renamed);
    } else if (json.is_object()) {
        // The settings of a remedy hold values in forms that no sentence has.
        json.erase("settings");
        for (const auto& [name, member] : json.items())
            maskIn(member, name, mask);
    }
}

Json jsonOf(const Study& study, KeyMask* mask)
{
    Json json = Json::parse(text::toJson(study.results));
    if (study.plan) {
        Json plan = Json::parse(text::toJson(*study.plan));
        for (std::size_t design = 0; design < study.designs.size(); ++design)
            json["designs"][design]["capacity"] = std::move(plan["designs"][design]);
    }
    if (mask != nullptr)
        maskIn(json, {}, *mask);
    return json;
}

/// `row` holds the design, the group and the item.
void addFigures(const Json& json, const std::string& figure, const text::CsvRow& row, std::vector<text::CsvRow>& rows)
{
    if (json.is_number() || json.is_boolean()) {
        rows.push_back(row);
        rows.back().emplace_back(figure);
        rows.back().emplace_back(json.is_boolean() ? double(json.get<bool>()) : json.get<double>());
    } else if (json.is_structured()) {
        for (const auto& [name, member] : json.items()) {
            if (name != "latency_curve")
                addFigures(member, figure.empty() ? name : figure + "." + name, row, rows);
        }
    }
}

/// An entry of a list goes by its name where it has one, and else by its number.
std::string nameOf(const Json& entry, const std::string& key)
{
    for (const char* name : {"name", "key", "label", "what", "title"}) {
        if (entry.is_object() && entry.contains(name) && entry[name].is_string())
            return entry[name];
    }
    return key;
}

} // namespace

std::string toJson(const Study& study, KeyMask* mask)
{
    return jsonOf(study, mask).dump() + "\n";
}

std::string toCsv(const Study& study, KeyMask* mask)
{
    std::vector<text::CsvRow> rows{{"design", "group", "item", "figure", "value"}};
    const Json json = jsonOf(study, mask);
    for (const Json& design : json["designs"]) {
        const std::string name = design["name"];
        for (const auto& [group, member] : design.items()) {
            if (group == "latency_curve")
                continue;
            if (!member.is_array() && group != "queries" && group != "clients" && group != "tenants") {
                addFigures(member, group, {name, "overall", ""}, rows);
                continue;
            }
            for (const auto& [key, entry] : member.items())
                addFigures(entry, {}, {name, group, nameOf(entry, key)}, rows);
        }
    }
    return text::toCsv(rows);
}

} // namespace shardlab::ui::report
