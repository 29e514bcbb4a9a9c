<?xml version="1.0" encoding="UTF-8"?>
{# This replaces Django's sitemap template, which needs the Django template engine. It lists no translations, because each page links to its
   own with hreflang. #}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for page in urlset %}
  <url><loc>{{ page.location }}</loc></url>
{% endfor %}
</urlset>
