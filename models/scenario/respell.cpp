#include "models/core/diagnostic.h"
#include "models/scenario/document.h"
#include "models/scenario/outline.h"
#include "models/scenario/syntax.h"

#include <map>

namespace shardlab {
namespace {

/// Copies a text from front to back, changing the keys and strings that are asked for on the way.
class Respeller {
public:
    Respeller(std::string_view text, std::span<const Respelling> respellings) : m_text(text)
    {
        for (const Respelling& change : respellings)
            (change.part == Respelling::Part::Name ? m_keys : m_values)[change.path] = change.text;
    }

    std::string result()
    {
        for (const Block& section : outlineSections(m_text)) {
            if (!section.path.empty())
                visitKeys(m_text.find_first_not_of('[', section.begin), section.path, 0);
            visit(section);
        }
        return m_result += m_text.substr(m_copied);
    }

private:
    void replace(std::size_t begin, std::size_t end, const std::string& insert)
    {
        m_result += m_text.substr(m_copied, begin - m_copied);
        m_result += insert;
        m_copied = end;
    }

    /// The dotted keys at `offset` spell `path` from `depth` on, less the numbers of lists' entries.
    void visitKeys(std::size_t offset, const KeyPath& path, std::size_t depth)
    {
        for (bool more = true; more; ++offset, ++depth) {
            const std::size_t begin = offset = m_text.find_first_not_of(" \t", offset);
            while (std::string_view{" \t.=]"}.find(m_text[offset]) == std::string_view::npos)
                offset = skipToken(m_text, offset);
            const std::string key = parseKeyPath(m_text.substr(begin, offset - begin)).front();
            depth += depth + 1 < path.size() && path[depth] != key ? 1 : 0;
            if (const auto name = m_keys.find({path.begin(), path.begin() + static_cast<std::ptrdiff_t>(depth) + 1});
                name != m_keys.end())
                replace(begin, offset, tomlKey(name->second));
            offset = m_text.find_first_not_of(" \t", offset);
            more = m_text[offset] == '.';
        }
    }

    void visit(const Block& block)
    {
        for (const Assignment& assignment : block.assignments) {
            if (block.kind != BlockKind::List)
                visitKeys(assignment.begin, assignment.path, block.path.size());
            if (const auto value = m_values.find(assignment.path); value != m_values.end())
                replace(assignment.valueBegin, assignment.end, tomlString(value->second));
            else if (const auto inner = outlineValue(m_text, assignment))
                visit(*inner);
        }
    }

    std::string_view m_text;
    std::map<KeyPath, std::string> m_keys;
    std::map<KeyPath, std::string> m_values;
    std::string m_result;
    std::size_t m_copied = 0;
};

} // namespace

std::string respelled(std::string_view text, std::span<const Respelling> respellings)
{
    std::ignore = parseDocument(text, {});
    std::string result = Respeller{text, respellings}.result();
    std::ignore = parseDocument(result, {});
    return result;
}

std::string withRenamedKey(std::string_view text, const KeyPath& path, std::string_view name)
{
    KeyPath renamed = path;
    renamed.back() = name;
    if (renamed != path && valueAt(text, renamed))
        throw InputError({{}, 0, tomlKey(name)}, "is there already", "Choose another name");
    return respelled(text, std::vector<Respelling>{{path, Respelling::Part::Name, std::string{name}}});
}

} // namespace shardlab
