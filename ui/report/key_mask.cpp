#include "ui/report/key_mask.h"

#include "ui/controls/wording.h"

#include <fmt/core.h>

namespace shardlab::ui::report {
namespace {

/// From "tenant_id = 4812, country = DE".
void addValuesOfKey(const std::string& key, QStringList& values)
{
    static const QRegularExpression columns("(?:^|, )(?:[^,=(]|\\([^()]*\\))+ = ");
    if (key.find(" = ") != std::string::npos)
        values += qt(key).split(columns, Qt::SkipEmptyParts);
}

QStringList valuesIn(const Study& study)
{
    QStringList values;
    const auto addAll = [&](const std::vector<std::string>& texts) {
        for (const std::string& text : texts)
            text.find(" = ") == std::string::npos ? values.append(qt(text)) : addValuesOfKey(text, values);
    };
    for (const DesignResult& design : study.results.designs) {
        for (const HotKey& hot : design.hotKeys)
            addValuesOfKey(hot.key, values);
        for (const MoveResult& move : design.rebalance.moves)
            addValuesOfKey(move.what, values);
        for (const std::string& remark : design.rebalance.remarks) {
            static const QRegularExpression oneKey("one key, (.*?)(?:, has \\S+ of it, where .*|\\.)$",
                                                   QRegularExpression::DotMatchesEverythingOption);
            addValuesOfKey(oneKey.match(qt(remark)).captured(1).toStdString(), values);
        }
        for (const Finding& finding : design.findings)
            addAll(finding.keyValues);
    }
    for (const DesignCapacity& design : study.plan ? study.plan->designs : std::span<const DesignCapacity>{}) {
        addAll(design.fewest.keyValues);
        addAll(design.withNodeDown.keyValues);
        addAll(design.withRegionDown.value_or(Sizing{}).keyValues);
        addAll(design.growth.value_or(GrowthPlan{}).keyValues);
    }
    for (const Tenant& tenant : study.scenario.tenants)
        values.append(qt(tenant.name));
    for (const Residency& residency : study.scenario.residencies) {
        for (const std::optional<Confinement>& rows : residency.rows) {
            for (const Value& value : rows ? rows->values : std::span<const Value>{})
                values.append(qt(formatValue(value, rows->column.type)));
        }
    }
    values.removeAll(QString());
    values.removeAll(QStringLiteral("(empty)"));
    values.removeDuplicates();
    return values;
}

/// A short number or word is as likely a node, a count or English. It is a value only where one is expected.
bool isValue(const QString& found, const QString& before)
{
    static const QRegularExpression common("^(?:[0-9.,]{1,3}|[a-z]{1,4}|A)$");
    static const QRegularExpression expecting(
        R"((?:= ?|[Tt]enants? |isolation of |Rows of |Hits |["“]|»(?:, | and | and of )| and of )$)");
    return !common.match(found).hasMatch() || expecting.match(before.right(16)).hasMatch();
}

} // namespace

KeyMask::KeyMask(const Study& study)
{
    QStringList values = valuesIn(study);
    std::ranges::stable_sort(values, std::greater{}, &QString::size);
    for (QString& value : values)
        value = QRegularExpression::escape(value);
    values.append("(*FAIL)");
    m_values.setPattern(R"((?<![\p{L}\p{N}_])(?<!\d[.,])(?:)" + values.join('|') + R"()(?![\p{L}\p{N}_]|[.,]\d))");
    // A pattern that failed would find nothing, and let every value through.
    if (!m_values.isValid())
        throw InputError({.file = study.source.file.string()}, "has too many key values to mask",
                         "Report on fewer designs");
}

std::string KeyMask::masked(const std::string& text)
{
    const QString original = qt(text);
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : m_values.globalMatch(original)) {
        result += original.mid(copied, match.capturedStart() - copied);
        result += isValue(match.captured(), result) ? qt(standIn(match.captured().toStdString())) : match.captured();
        copied = match.capturedEnd();
    }
    return (result + original.mid(copied)).toStdString();
}

std::string KeyMask::standIn(const std::string& value)
{
    const auto [entry, isNew] = m_numbers.try_emplace(value, m_met.size() + 1);
    if (isNew)
        m_met.push_back(value);
    return fmt::format("«{}»", entry->second);
}

} // namespace shardlab::ui::report
