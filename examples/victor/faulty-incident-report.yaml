# Every fault here is deliberate. With the misspelt target mended, Victor accepts the file without a word.
workflows:
  incident_report:
    description: Write up an incident, and escalate it if customers were affected.
    metadata:
      arguments:
        - { name: incident, required: true }
        - { name: customers_affected, type: int, default: 0 }
    nodes:
      - id: collect
        role: researcher
        goal: Build a timeline of incident {{incident}} from the logs.
        allowed_tools: [read, grep]
        output: timeline
        next: [write_pu]

      - id: write_up
        role: analyst
        goal: |
          Write a blameless report from this timeline:
          {timeline}
        tools: [read]
        output: report
        next: [check_impact]

      - id: check_impact
        type: condition
        condition: customers_affected > 0
        branches:
          "true": escalated
          false: filed

      - id: escalated
        type: transform
        transform: |
          status = "escalated"
          page_on_call = true

      - id: filed
        type: transform
        transform: status = "filed"
